# frozen_string_literal: true

# A matrix that follows the orders.
class CreateProfiles < ActiveRecord::Migration[6.1]
  def up
    execute <<~SQL
      SELECT aim_create_matrix('profiles', 'orders', 'customer', 'placed_at', follow => 'changes');
      SELECT aim_add_attribute('profiles', 'spent', 'sum(amount)', 'sliding 30 days');
    SQL
  end

  def down
    drop_table :profiles
  end
end
