# frozen_string_literal: true

# A wider type for a column that a matrix reads, and a matrix that does not follow changes.
class AddMore < ActiveRecord::Migration[6.1]
  def up
    change_column :orders, :amount, :bigint
    execute <<~SQL
      SELECT aim_create_matrix('totals', 'orders', '()', follow => 'inserts');
      SELECT aim_add_attribute('totals', 'orders', 'count(*)', 'lifetime');
    SQL
  end

  def down
    drop_table :totals
    change_column :orders, :amount, :integer
  end
end
