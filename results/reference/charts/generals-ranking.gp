# A chart by boardbench plot, fb1f1b881bede8bb.
# Redraw it in this folder with: gnuplot generals-ranking.gp

name = "generals-ranking"
if (!exists('format')) format = "svg"
theme = "light"
wanted_width = 0
wanted_height = 0
heading_count = 1
array heading[heading_count] = ["generals: kernels ranked"]
subheading_count = 1
array subheading[subheading_count] = ["palace, in gcc-O2"]
caption_count = 1
array caption[caption_count] = ["AMD EPYC, gcc 12.2.0. Medians of 10 rounds, with 95% intervals."]
legend_count = 3
array legend[legend_count] = ["95% interval", "the baseline", "other work took the core"]
legend_marks_count = 3
array legend_marks[legend_marks_count] = [0, 1, 6]
legend_lefts_count = 3
array legend_lefts[legend_lefts_count] = [0, 119, 237]
legend_rows_count = 3
array legend_rows[legend_rows_count] = [1, 1, 1]
least_width = 879
narrow = 0
least_height = 159
usual_height = 254

column_titles_count = 3
array column_titles[column_titles_count] = ["speedup", "95% interval", "time per enumeration"]
column_ends_count = 3
array column_ends[column_ends_count] = [73, 183, 341]
figures_count = 15
array figures[figures_count] = [ \
    "1.40×", \
    "1.00×", \
    "0.996×", \
    "0.535×", \
    "0.469×", \
    "1.30 to 1.44", \
    "baseline", \
    "0.884 to 1.02", \
    "0.504 to 0.558", \
    "0.446 to 0.492", \
    "65.8 ns", \
    "90.5 ns", \
    "96.2 ns", \
    "173 ns", \
    "198 ns"]
names_count = 5
array names[names_count] = ["legal_mask", "nested_loops", "bitfield", "nibbles", "base9 †"]
name_width = 98
x_title = "speedup over nested_loops (higher is faster)"
x_mark = 0
x_log = 0
x_from = 0
x_to = 1.5
x_ticks_count = 4
array x_ticks[x_ticks_count] = [0, 0.5, 1, 1.5]
x_labels_count = 4
array x_labels[x_labels_count] = ["0", "0.5×", "1×", "1.5×"]
reference = 1
band = 0
form = "bars"

# The page and the look that all charts share. `format` is svg, png or pdf, and `theme` is light or
# dark. With a wanted size of 0 by 0 the chart chooses its own.

set encoding utf8
set datafile separator tab
data = name . '.tsv'

dark = theme eq 'dark'
page_colour = dark ? '#16181d' : '#ffffff'
text_colour = dark ? '#ececec' : '#222222'
muted_colour = dark ? '#a8adb5' : '#5f6368'
grid_colour = dark ? '#363a42' : '#e0e0e0'
shade = dark ? '#2a2e36' : '#eceef1'
claim_shade = dark ? '#2c4358' : '#d6e8f5'
mark_colour = dark ? '#ff8a80' : '#b3261e'

# The first seven colours are Okabe and Ito's. Each further one is as far as it can be from those
# before it, to normal sight and under simulated deuteranopia, and stands out from the theme's page.
array light_colours[22] = [0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x222222, \
    0x990033, 0x550099, 0x557700, 0x005544, 0xAAAA99, 0x776666, 0x8877FF, 0x553300, 0xAA2288, \
    0xFF7777, 0x003366, 0x44BB33, 0x552244, 0xEE0066, 0x0099AA]
array dark_colours[22] = [0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0xEEEEEE, \
    0x33FF88, 0xFFFF55, 0x557700, 0x00DDDD, 0xAAAA99, 0x776666, 0x8877FF, 0xFF9988, 0xDD2255, \
    0xFFBBDD, 0x008899, 0x66BB44, 0xBBBBFF, 0xBB33BB, 0xCCCC66]
array markers[11] = [7, 5, 9, 13, 11, 6, 4, 8, 12, 10, 2]
colour(style) = dark ? dark_colours[(int(style) - 1) % 22 + 1] : light_colours[(int(style) - 1) % 22 + 1]
marker(style) = markers[(int(style) - 1 + (int(style) - 1) / 22) % |markers| + 1]

min(a, b) = a < b ? a : b
max(a, b) = a > b ? a : b

# A chart is laid out on a page of `width` by `height` pixels, between `top` and `bottom`. For a
# wanted size the page is stretched to that shape and then zoomed, so whatever fitted still fits.
margin = 20
top = 16 + 22 * heading_count + 19 * subheading_count + 6
legend_height = legend_count > 0 ? 18 * legend_rows[legend_count] + 4 : 0
foot = 8 + legend_height + 15 * caption_count + 10
if (wanted_width > 0) {
    zoom = min(real(wanted_width) / least_width, real(wanted_height) / (top + least_height + foot))
    width = wanted_width / zoom
    height = wanted_height / zoom
} else {
    zoom = format eq 'png' ? 2.0 : 1.0
    width = real(least_width)
    height = real(top + usual_height + foot)
}
bottom = height - foot
across(pixels) = pixels / width
down(pixels) = 1 - pixels / height

# Each terminal has its own units for type, lines and points.
wide = int(width * zoom + 0.5)
high = int(height * zoom + 0.5)
plain = 'Helvetica,13'
bold = 'Helvetica Bold,13'
small = 'Helvetica,11'
if (format eq 'svg') {
    set terminal svg size wide, high font plain fontscale zoom linewidth zoom noenhanced background page_colour
    dot = zoom
}
if (format eq 'png') {
    set terminal pngcairo size wide, high font plain fontscale 0.75 * zoom linewidth zoom noenhanced background page_colour
    dot = 1.45 * zoom
}
if (format eq 'pdf') {
    set terminal pdfcairo size wide / 96.0, high / 96.0 font plain fontscale 0.5625 * zoom linewidth 1.5 * zoom noenhanced background page_colour
    dot = 1.2 * zoom
}
set output exists('picture') ? picture : name . '.' . format

do for [i = 1 : heading_count] {
    set label heading[i] at screen across(margin), down(3 + 22 * i) font 'Helvetica Bold,17' tc rgb text_colour
}
do for [i = 1 : subheading_count] {
    set label subheading[i] at screen across(margin), down(6 + 22 * heading_count + 19 * i) tc rgb muted_colour
}
do for [i = 1 : caption_count] {
    set label caption[i] at screen across(margin), down(bottom + legend_height + 15 * i) font small tc rgb muted_colour
}

# The legend's marks: 0 an interval, 1 dashes, 2 a band, 3 a claim, 4 a sample, 5 a ring, 6 a dagger.
do for [i = 1 : legend_count] {
    x = margin + legend_lefts[i]
    y = bottom + 18 * legend_rows[i] - 6
    mark = legend_marks[i]
    set label legend[i] at screen across(x + 28), down(y) font small tc rgb text_colour
    if (mark == 0 && exists('y_ticks')) {
        set arrow from screen across(x + 11), down(y - 7) to screen across(x + 11), down(y + 7) nohead linecolor rgb text_colour
    }
    if (mark == 0 && !exists('y_ticks')) {
        set arrow from screen across(x), down(y) to screen across(x + 22), down(y) nohead linecolor rgb text_colour
        do for [end = 0 : 22 : 22] {
            set arrow from screen across(x + end), down(y - 4) to screen across(x + end), down(y + 4) nohead linecolor rgb text_colour
        }
    }
    if (mark == 1) {
        set arrow from screen across(x), down(y) to screen across(x + 22), down(y) nohead dashtype 2 linewidth 1.2 linecolor rgb muted_colour
    }
    if (mark == 2 || mark == 3) {
        set object rectangle from screen across(x), down(y - 6) to screen across(x + 22), down(y + 6) \
            noclip fillcolor rgb (mark == 2 ? shade : claim_shade) fillstyle solid noborder
    }
    if (mark == 4 || mark == 5) {
        set label '' at screen across(x + 11), down(y) point pointtype (mark == 4 ? 7 : 6) \
            pointsize (mark == 4 ? 0.45 : 1.5) * dot linecolor rgb (mark == 4 ? text_colour : mark_colour)
    }
    if (mark == 6) {
        set label '†' at screen across(x + 11), down(y) center tc rgb text_colour
    }
}

# Ticks get their text from labels, because gnuplot would read a tick's own text as a format.
set border 1 linecolor rgb muted_colour
set style line 100 linecolor rgb grid_colour linewidth 1
set style fill solid noborder
set style rectangle fillstyle solid noborder
unset key
unset tics
if (exists('x_ticks')) {
    set xtics () nomirror out scale 0.4, 0
    do for [i = 1 : x_ticks_count] { set xtics add ('' x_ticks[i]) }
}
if (exists('y_ticks')) {
    set ytics () nomirror scale 0, 0
    do for [i = 1 : y_ticks_count] { set ytics add ('' y_ticks[i]) }
}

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
