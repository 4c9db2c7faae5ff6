# frozen_string_literal: true

ENV['RAILS_ENV'] = 'test'
require_relative '../config/environment'
require 'rails/test_help'

Rails.application.load_seed
ActiveSupport::TestCase.parallelize_setup { Rails.application.load_seed }
ActiveSupport::TestCase.parallelize(workers: 1)
