# frozen_string_literal: true

ActiveRecord::Base.connection.execute(<<~SQL)
  INSERT INTO aim_campaign (matrix, name, condition, once_per)
  VALUES ('profiles', 'big spender', 'spent > 1000', 'sliding 30 days')
  ON CONFLICT (matrix, name) DO UPDATE SET condition = excluded.condition, once_per = excluded.once_per
SQL
