# frozen_string_literal: true

require 'active_record/connection_adapters/postgresql_adapter'

# Hides aim's tables from Rails, and resets a matrix whenever Rails empties its source.
module AimTables
  def tables
    extension_enabled?('aim') ? super - query_values('SELECT name FROM aim_relations') : super
  end

  def truncate_tables(*names)
    super.tap { reset_matrices(names) }
  end

  def insert_fixtures_set(fixtures, emptied = [])
    reset_matrices(emptied)
    super
  end

  def reset_matrices(sources)
    sources.each do |name|
      execute("SELECT aim_reset(matrix) FROM aim_matrices WHERE source = #{quote(name)}::regclass")
    end
  end
end

ActiveRecord::ConnectionAdapters::PostgreSQLAdapter.prepend(AimTables)
