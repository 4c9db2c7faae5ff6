# frozen_string_literal: true

# A row of the matrix.
class Profile < ActiveRecord::Base
  self.primary_key = :customer

  def readonly? = true
end
