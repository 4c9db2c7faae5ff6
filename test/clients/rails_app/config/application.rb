# frozen_string_literal: true

require 'rails'
require 'active_record/railtie'
require 'rails/test_unit/railtie'

module Shop
  # The Rails application that test/t/114_rails.pl runs.
  class Application < Rails::Application
    config.load_defaults 6.1
    config.root = File.expand_path('..', __dir__)
    config.eager_load = false
    config.active_record.schema_format = :sql
  end
end
