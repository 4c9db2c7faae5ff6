# Sums up the output of "gcov --stdout" by file, and writes the lines that never ran to the file
# that the variable "missed" names. A line of a header counts as run if any object ran it.

BEGIN {
	FS = ":"
	printf "" >missed
}

$2 + 0 == 0 && $3 == "Source" {
	file = $4
	sub(/^\.\//, "", file)
}

$2 + 0 > 0 && $1 ~ /[#=0-9]/ {
	place = file ":" ($2 + 0)
	if (!(place in text)) {
		places[++nplaces] = place
		text[place] = $0
		sub(/^[^:]*:[^:]*:/, "", text[place])
	}
	if ($1 + 0 > 0)
		ran[place] = 1
}

function row(name, nrun, nlines) {
	return sprintf("%-32s %6d %6d %6.1f%%", name, nlines, nlines - nrun, 100 * nrun / nlines)
}

END {
	if (nplaces == 0)
		exit 1
	for (i = 1; i <= nplaces; i++) {
		split(places[i], parts)
		lines[parts[1]]++
		if (places[i] in ran) {
			run[parts[1]]++
			total++
		} else
			print places[i] ":" text[places[i]] >missed
	}

	printf "%-32s %6s %6s %7s\n", "file", "lines", "missed", "run"
	fflush()
	for (file in lines)
		print row(file, run[file], lines[file]) | "sort"
	close("sort")
	print row("all", total, nplaces)
}
