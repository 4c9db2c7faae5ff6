# The ordinary cycle of an application with SQLAlchemy and Alembic: test/clients/alembic_app.
use strict;
use warnings;

use Test::More;

use AimFramework;

sub cycle
{
	my ($app) = @_;

	$app->create_database;
	$app->python(qw(alembic upgrade 1));
	$app->sql('INSERT INTO orders (customer, amount) VALUES (1, 600)');
	$app->python(qw(alembic upgrade head));
	is($app->sql('SELECT spent FROM profiles'), 600, 'the matrix has the orders from before it');

	unlike($app->python(qw(alembic revision --autogenerate --rev-id 4)), qr/Warning/, 'no warning');
	unlike($app->file('migrations/versions/4_*.py'), qr/\bop\./, 'there is nothing to migrate');

	$app->python(qw(alembic downgrade 2));
	is($app->sql('SELECT spent, pg_typeof(spent) FROM profiles'), '600|bigint', 'a wider type is taken back');
	$app->python(qw(alembic downgrade base));
	is($app->leftovers, 0, 'and so is all the rest');

	$app->python(qw(alembic upgrade head));
	like($app->python('unittest'), qr/^Ran 4 tests/m, 'the tests have run');
	return;
}

AimFramework->for_each_role('alembic_app', \&cycle);

done_testing();
