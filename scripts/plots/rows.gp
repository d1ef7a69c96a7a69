# A row per case: its name, its value with an interval, and columns of figures. `form` is bars, dots,
# samples or empty. On a narrow page each name stands above its value.

left = margin + name_width
right = width - margin - column_ends[column_ends_count]
first = top + 22
last = bottom - 52
row_height = (last - first) / names_count
set lmargin at screen across(left)
set rmargin at screen across(right)
set tmargin at screen down(first)
set bmargin at screen down(last)
if (x_log) { set logscale x }
set xrange [x_from : x_to]
set yrange [names_count + 0.5 - 0.2 * narrow : 0.5 - 0.2 * narrow]
set grid xtics back linestyle 100

do for [i = 1 : x_ticks_count] {
    set label x_labels[i] at first x_ticks[i], screen down(last + 16) center tc rgb text_colour
}
set label x_title at screen across(narrow ? width / 2 : (left + right) / 2), down(last + 37) center \
    font (narrow ? small : plain) tc rgb muted_colour
do for [row = 1 : names_count] {
    if (narrow) {
        set label names[row] at screen across(left), first row - 0.44 front tc rgb text_colour
    } else {
        set label names[row] at screen across(left - 10), first row right tc rgb text_colour
    }
}
do for [c = 1 : column_titles_count] {
    x = across(right + column_ends[c])
    weight = c == 1 ? bold : plain
    set label column_titles[c] at screen x, down(first - 10) right tc rgb muted_colour
    do for [row = 1 : names_count] {
        set label figures[(c - 1) * names_count + row] at screen x, first row right font weight tc rgb text_colour
    }
}
if (band > 1) {
    set object rectangle from first 1.0 / band, graph 0 to first band, graph 1 behind fillcolor rgb shade
}
if (reference > 0) {
    set arrow from reference, graph 0 to reference, graph 1 nohead dashtype 2 linewidth 1.2 linecolor rgb muted_colour front
}
if (x_mark > 0) {
    set arrow from x_mark, graph 0 to x_mark, graph 1 nohead linewidth 1.5 linecolor rgb mark_colour front
    set label mark_text at first x_mark, screen down(first - 10) center tc rgb mark_colour
}

# The interval is a line with two caps. They are left out where they would only clutter a marker.
pixels(from, to) = (right - left) * (x_log ? log(to / from) / log(real(x_to) / x_from) : (to - from) / (x_to - x_from))
capped(from, to) = pixels(from, to) > (form eq 'dots' ? 9 : 0)
rows(length) = min(length / row_height, narrow ? 0.18 : 0.34)
cap = rows(5)
interval = "data index 0 using 4:1:($5 - $4):(0) with vectors nohead linewidth 1.3 linecolor rgb text_colour, \
    for [c = 4 : 5] data index 0 using c:($1 - cap):(0):(capped($4, $5) ? 2 * cap : 0) \
    with vectors nohead linewidth 1.3 linecolor rgb text_colour"

# Inside a bar the line has a halo, so that it shows on a bar of its own colour.
if (form eq 'bars') {
    plot data index 0 using 3:1:(0):3:($1 - rows(12)):($1 + rows(12)):(colour($2)) \
        with boxxyerror linecolor rgb variable, \
        data index 0 using 4:1:($3 - $4):(0) with vectors nohead linewidth 3.5 linecolor rgb page_colour, @interval
}
if (form eq 'dots') {
    do for [row = 1 : names_count] {
        set arrow from graph 0, first row to graph 1, first row nohead linestyle 100 back
    }
    plot data index 0 using 6:1:6:7:($1 - rows(12)):($7 > $6 ? $1 + rows(12) : $1 - rows(12)) \
        with boxxyerror linecolor rgb claim_shade, \
        @interval, data index 0 using 3:1:(marker($2)):(colour($2)) \
        with points pointtype variable pointsize 1.1 * dot linewidth 1.6 linecolor rgb variable
}
if (form eq 'samples') {
    plot data index 1 using 3:($1 + ($4 - 0.5) * 2 * rows(10)):(colour($2)) \
        with points pointtype 7 pointsize 0.45 * dot linecolor rgb variable, @interval
}
if (form eq 'empty') {
    plot '+' using (x_from):(0) with dots
}
