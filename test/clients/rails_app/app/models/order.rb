# frozen_string_literal: true

# A row of the source.
class Order < ActiveRecord::Base
  # Inserts an order, and returns the name of the campaign that wins, or nil.
  def self.decide(**order)
    event = connection.quote({ placed_at: Time.current, **order }.to_json)
    connection.exec_query("SELECT campaign FROM aim_decide('orders', #{event})").first['campaign']
  ensure
    connection.clear_query_cache
  end
end
