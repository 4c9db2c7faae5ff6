# frozen_string_literal: true

# The orders.
class CreateOrders < ActiveRecord::Migration[6.1]
  def change
    create_table :orders do |t|
      t.integer :customer, null: false, index: true
      t.integer :amount, null: false
      t.datetime :placed_at, null: false
    end
  end
end
