# The ordinary cycle of a Rails application: test/clients/rails_app.
use strict;
use warnings;

use Test::More;

use AimFramework;

my $order = 'INSERT INTO orders (customer, amount, placed_at) VALUES (1, 1100, now())';
my $counts = 'SELECT (SELECT count(*) FROM profiles), (SELECT count(*) FROM totals), '
  . '(SELECT count(*) FROM aim_firing), (SELECT count(*) FROM aim_campaign)';

sub cycle
{
	my ($app) = @_;

	$app->rails(qw(generate migration Nothing));
	$app->rails(qw(db:create db:migrate db:seed));
	like($app->file('db/structure.sql'), qr/default_table_access_method = aim_matrix/, 'the dump has a matrix');

	# Each start of Rails takes a second or two, so only one role tests in parallel.
	for my $workers (1, $ENV{PGUSER} eq 'plain' ? 2 : ())
	{
		local $ENV{PARALLEL_WORKERS} = $workers;
		like($app->rails('test'), qr/^4 runs/m, "the tests have run, $workers at a time");
	}

	$app->sql($order);
	is($app->sql($counts), '1|1|1|1', 'there are profiles and a firing');
	$app->rails('db:truncate_all');
	is($app->sql($counts), '0|0|0|1', 'truncation takes those, and leaves the campaign');

	$app->sql($order);
	$app->rails(qw(db:rollback STEP=2));
	is($app->sql('SELECT spent, pg_typeof(spent) FROM profiles'), '1100|bigint', 'a wider type is taken back');
	$app->rails(qw(db:migrate VERSION=0));
	is($app->leftovers, 0, 'and so is all the rest');
	return;
}

AimFramework->for_each_role('rails_app', \&cycle);

done_testing();
