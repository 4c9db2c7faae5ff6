# The ordinary cycle of a Django application: test/clients/django_app.
use strict;
use warnings;

use Test::More;

use AimFramework;

local $ENV{DJANGO_SETTINGS_MODULE} = 'settings';

sub cycle
{
	my ($app) = @_;

	$app->create_database;
	$app->python(qw(django migrate shop 0001));
	$app->python(qw(django loaddata orders));
	$app->python(qw(django migrate));
	like(
		$app->python(qw(django shell -c),
			'from shop.models import *; print(decide(customer=1, amount=500), Profile.objects.get().spent)'),
		qr/^big spender 1100$/m, 'a decision counts the orders from before the matrix');
	$app->python(qw(django dumpdata --exclude shop.Profile --output all.json));
	$app->python(qw(django loaddata all.json));
	like($app->python(qw(django makemigrations --check)), qr/No changes/, 'there is nothing to migrate');
	like($app->python(qw(django test --parallel 2)), qr/^Ran 4 tests/m, 'the tests have run');

	$app->python(qw(django migrate shop 0002));
	is($app->sql('SELECT spent, pg_typeof(spent) FROM profiles'), '1100|bigint', 'a wider type is taken back');
	$app->python(qw(django migrate shop zero));
	is($app->leftovers, 0, 'and so is all the rest');
	return;
}

AimFramework->for_each_role('django_app', \&cycle);

done_testing();
