# Random patterns, and a model that finds their matches by brute force.
#
# An event is a hash of id, k, t (in seconds), kind and x.  The model follows each start through all
# later events of its key, and only then applies the skip and the campaign's policy.
package AimPatterns;

use strict;
use warnings;

use List::Util qw(first max min sum0);

my $ANY = 1e9;

sub pick
{
	my @choices = @_;
	return $choices[ rand @choices ];
}

# The x of the events that a step has taken, without NULLs.
sub xs
{
	my ($taken, $step) = @_;
	return grep { defined } map { $_->{x} } @{ $taken->{$step} // [] };
}

# Return a condition as SQL and as code.  "$of" is a step that it may name.
sub random_condition
{
	my ($of) = @_;
	my ($kind, $limit) = (pick(qw(a b c)), 1 + int rand 7);
	my $latest = sub { my ($taken) = @_; return $taken->{$of} ? $taken->{$of}[-1]{x} : undef };
	my $less = sub { my ($one, $other) = @_; return defined $one && defined $other && $one < $other };

	return pick(
		([ "event.kind = '$kind'", sub { my ($e) = @_; $e->{kind} eq $kind } ]) x 4,
		[ "event.kind <> '$kind'", sub { my ($e) = @_; $e->{kind} ne $kind } ],
		[ "event.x < $limit", sub { my ($e) = @_; $less->($e->{x}, $limit) } ],
		[ "n % 3 = 0 OR old.n < 2", sub { my ($e) = @_; $e->{n} % 3 == 0 || $e->{n} < 3 } ],
		[ "event.x > $of.x", sub { my ($e, $taken) = @_; $less->($latest->($taken), $e->{x}) } ],
		[
			"event.kind = coalesce(first($of.kind), '$kind')",
			sub { my ($e, $taken) = @_; $e->{kind} eq ($taken->{$of} ? $taken->{$of}[0]{kind} : $kind) }
		],
		[
			"sum($of.x * 2) + event.x < 4 * $limit",
			sub { my ($e, $taken) = @_; defined $e->{x} && 2 * sum0(xs($taken, $of)) + $e->{x} < 4 * $limit }
		],
		[
			"count($of.*) < 2 AND event.kind <> 'c'",
			sub { my ($e, $taken) = @_; @{ $taken->{$of} // [] } < 2 && $e->{kind} ne 'c' }
		],
		[
			"avg($of.x) < event.x",
			sub { my ($e, $taken) = @_; my @x = xs($taken, $of); @x && $less->(sum0(@x) / @x, $e->{x}) }
		],
		[ undef, sub { 1 } ]);
}

sub random_step
{
	my ($previous, $is_last) = @_;
	my %step = (relaxed => rand() < 0.65 || ($previous && $previous->{negated}));
	my @counts = ([ '', 1, 1 ], [ '', 1, 1 ], [ '{2}', 2, 2 ]);

	return { relaxed => 1, negated => 1, least => 0, most => 1, repeats => '' } if $previous && rand() < 0.3;
	push @counts, [ '+', 1, $ANY ], [ '{2,}', 2, $ANY ], [ '{1,3}', 1, 3 ] unless $is_last;
	push @counts, [ '?', 0, 1 ], [ '*', 0, $ANY ] if $previous && !$is_last;
	@step{qw(repeats least most)} = @{ pick(@counts) };
	return \%step;
}

sub random_pattern
{
	my ($name) = @_;
	my %pattern = (name => $name, within => pick(5, 12, 30, 60), overlaps => rand() < 0.4, steps => []);
	my $count = pick(1, 2, 2, 3, 3, 4, 5);
	my (@written, @definitions);

	for my $number (1 .. $count)
	{
		my $step = random_step($pattern{steps}[-1], $number == $count);

		$step->{name} = "s$number";
		push @{ $pattern{steps} }, $step;
		(my $sql, $step->{fits}) = @{ random_condition(pick(grep { !$_->{negated} } @{ $pattern{steps} })->{name}) };
		push @written, ($step->{relaxed} ? '-> ' : '') . ($step->{negated} ? 'NOT ' : '') . "s$number$step->{repeats}";
		push @definitions, "s$number AS $sql" if defined $sql;
	}
	my $of = $pattern{measured} = pick(grep { !$_->{negated} } @{ $pattern{steps} })->{name};

	$pattern{sql} = "PATTERN (@written) WITHIN '$pattern{within} seconds'"
	  . ($pattern{overlaps} ? ' AFTER MATCH SKIP TO NEXT ROW' : '')
	  . (@definitions ? ' DEFINE ' . join(', ', @definitions) : '')
	  . " MEASURES concat_ws(',', first(s1.id), count($of.*), count($of.x), sum($of.x), min($of.x), max($of.x), "
	  . "last($of.x), n) AS seen";
	$pattern{once_per} = 40 if rand() < 0.25;
	$pattern{budget} = 7 if rand() < 0.15 && !$pattern{steps}[-1]{negated};
	$pattern{has_action} = rand() < 0.2;
	return \%pattern;
}

# Return the steps that may have an attempt's next event, in order, given how many each has taken.
sub open_steps
{
	my ($steps, $taken) = @_;
	my @counts = map { scalar @{ $taken->{ $_->{name} } // [] } } @$steps;
	my $from = (first { $counts[$_] > 0 } reverse 0 .. $#counts) // 0;
	my $needed = first { $counts[$_] < $steps->[$_]{least} } $from .. $#counts;

	return (!defined $needed, grep { $counts[$_] < $steps->[$_]{most} } $from .. ($needed // $#counts));
}

# Follow an attempt through some events of one key, from its start.  Returns its match, if it has one.
sub follow
{
	my ($pattern, @events) = @_;
	my $steps = $pattern->{steps};
	my $limit = $events[0]{r} + $pattern->{within};
	my (%taken, $latest);

	for my $i (grep { $events[$_]{r} < $limit } 0 .. $#events)
	{
		my (undef, @open) = open_steps($steps, \%taken);
		my $step = first { ($_->{relaxed} || $i == 0 || $latest == $i - 1) && $_->{fits}->($events[$i], \%taken) }
		  @$steps[@open];

		return if $step ? $step->{negated} : $i == 0;
		next unless $step;
		push @{ $taken{ $step->{name} } }, $events[ $latest = $i ];
		return match($pattern, \%taken, $events[$i]) if !$steps->[-1]{negated} && (open_steps($steps, \%taken))[0];
	}
	return unless $steps->[-1]{negated} && (open_steps($steps, \%taken))[0];
	return { %{ match($pattern, \%taken, $events[$latest]) }, time => $limit, at => $limit, order => $limit };
}

sub match
{
	my ($pattern, $taken, $event) = @_;
	my @x = xs($taken, $pattern->{measured});
	my $count = @{ $taken->{ $pattern->{measured} } // [] };

	return {
		k => $event->{k},
		first => $taken->{s1}[0]{id},
		final => $event->{id},
		order => $event->{id},
		time => $event->{t},
		at => $event->{r},
		seen => join(',', $taken->{s1}[0]{id}, $count, scalar @x, sum0(@x), @x ? (min(@x), max(@x), $x[-1]) : (), $event->{n}),
	};
}

# Return copies of some events by key, each with its profile's count "n" and time "r" after it.
sub by_key
{
	my (@events) = @_;
	my %of_key;

	for my $event (@events)
	{
		my $own = $of_key{ $event->{k} } //= [];
		push @$own, { %$event, n => @$own + 1, r => max($event->{t}, map { $_->{r} } @$own ? $own->[-1] : ()) };
	}
	return values %of_key;
}

# Return a pattern's firings up to a time, each as "campaign k time event seen".
sub firings
{
	my ($pattern, $through, @events) = @_;
	my (@matches, @firings, %skipped_through, %fired_at);

	for my $own (by_key(@events))
	{
		my @checked = grep { $_->{r} - $_->{t} <= $pattern->{within} } @$own;
		push @matches, map { follow($pattern, @checked[ $_ .. min($#checked, $_ + 70) ]) } 0 .. $#checked;
	}
	for my $match (sort { $a->{order} <=> $b->{order} || $a->{first} <=> $b->{first} } @matches)
	{
		my $k = $match->{k};

		next if $match->{at} > $through || $match->{first} <= ($skipped_through{$k} // 0);
		$skipped_through{$k} = $match->{final} unless $pattern->{overlaps};
		next if $pattern->{once_per} && defined $fired_at{$k} && $match->{at} - $fired_at{$k} < $pattern->{once_per};
		last if $pattern->{budget} && @firings == $pattern->{budget};
		$fired_at{$k} = $match->{at};
		push @firings, "$pattern->{name} $k $match->{time} $match->{final} $match->{seen}";
	}
	return @firings;
}

# Return the firings of "minute", at the end of each minute, and of "visit", at that of each session of
# 8 seconds.  Both see the count of the profile's events.
sub ends
{
	my ($through, @events) = @_;
	my @firings;

	for my $own (by_key(@events))
	{
		for my $i (0 .. $#$own)
		{
			my ($event, $next) = @$own[ $i, $i + 1 ];
			my %ends = (minute => $event->{r} - $event->{r} % 60 + 60, visit => $event->{r} + 8);

			push @firings, map { "$_ $event->{k} $ends{$_} $event->{n}" }
			  grep { $ends{$_} <= min($through, $next ? $next->{r} : $through) } keys %ends;
		}
	}
	return @firings;
}

# Return events whose times rise, but for late ones.  Each of those has the key of the one before, so
# its profile is at the matrix's clock, and it does not matter how soon the worker finds what is due.
sub random_events
{
	my ($count) = @_;
	my ($time, @events) = (100);

	for my $id (1 .. $count)
	{
		my $is_late = $id > 1 && rand() < 0.1;

		$time += pick(1, 1, 1, 2, 3, 7) unless $is_late;
		push @events, {
			id => $id,
			k => $is_late ? $events[-1]{k} : pick(1, 1, 1, 2, 2, 3, 4),
			t => $is_late ? $time - pick(0, 3, 5, 6, 20) : $time,
			is_late => $is_late,
			kind => pick(qw(a b c)),
			x => pick(undef, 1 .. 8),
		};
	}
	return @events;
}

1;
