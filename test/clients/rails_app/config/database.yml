development:
  adapter: postgresql
  database: <%= ENV['PGDATABASE'] %>
  template: template_aim

test:
  adapter: postgresql
  database: <%= ENV['PGDATABASE'] %>_test
  template: template_aim
