# A big value is kept itself, and not a pointer into the table that it was toasted in.
use strict;
use warnings;

use AimTest;
use Test::More;

my $node = AimTest->launch('main');
my $expected = $node->sql(
	q{CREATE TABLE e (k int, note text) USING aim_stream;
	SELECT FROM aim_add_attribute(aim_create_matrix('m', 'e', 'k'), 'note', 'last(note)', 'lifetime');
	SELECT FROM aim_create_matrix('by_note', 'e', 'note');
	CREATE TABLE big AS
		SELECT 1 AS k, string_agg(md5(i::text), '') AS note FROM generate_series(1, 32768) i;
	INSERT INTO e TABLE big;
	SELECT md5(note), md5(note) FROM big;
	DROP TABLE big});
my $read = 'SELECT md5(m.note), md5(by_note.note) FROM m, by_note';

like($expected, qr/\A\w{32}\|\w{32}\z/x, 'the value was made');
is($node->sql($read), $expected, 'as a value and as a key, after its table is gone');
$node->crash;
is($node->sql($read), $expected, 'from the log');
$node->sql(q{SELECT aim_flush('m'), aim_flush('by_note')});
$node->restart;
is($node->sql($read), $expected, 'from the state table');

done_testing();
