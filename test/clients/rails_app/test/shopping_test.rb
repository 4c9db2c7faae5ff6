# frozen_string_literal: true

require 'test_helper'

# What both kinds of test do. Each does it twice, and so would see what it had left behind.
module Shopping
  def value(query) = Order.connection.select_value(query)

  def spending = Profile.pluck(:customer, :spent).to_h

  def check_models
    order = Order.create!(customer: 1, amount: 100, placed_at: Time.current)
    Order.insert_all!([{ customer: 2, amount: 11, placed_at: Time.current }])
    assert_equal({ 1 => 700, 2 => 11 }, spending)

    order.update!(amount: 200)
    Order.destroy_by(customer: 2)
    assert_equal({ 1 => 800 }, spending)
  end

  def check_decisions
    assert_equal 800, Profile.find(1).spent
    assert_equal [nil, 'big spender', nil], Array.new(3) { Order.decide(customer: 1, amount: 150) }
    assert_equal 1250, Profile.find(1).spent
  end

  def test_shopping
    assert_equal [1, 0], [value('SELECT orders FROM totals'), value('SELECT count(*) FROM aim_firing')]
    check_models
    Order.cache { check_decisions }
  end

  alias test_shopping_again test_shopping
end

# Rails' default: each test is rolled back.
class RolledBackTest < ActiveSupport::TestCase
  include Shopping
  fixtures :orders
end

# Each test commits, and the next load of the fixtures cleans up.
class CommittedTest < ActiveSupport::TestCase
  include Shopping
  fixtures :orders
  self.use_transactional_tests = false
end
