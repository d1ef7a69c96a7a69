# A boardbench chart. Redraw it in this folder with: gnuplot life-ranking-size_16.gp

name = "life-ranking-size_16"
format = "svg"
theme = "light"
wanted_width = 0
wanted_height = 0
heading_count = 1
array heading[heading_count] = ["life: kernels ranked"]
subheading_count = 1
array subheading[subheading_count] = ["soup size=16 density=0.5 generations=8, in gcc-native"]
caption_count = 1
array caption[caption_count] = [ \
    "AMD EPYC, gcc 12.2.0. Dataset: soup size=16 density=0.5 generations=8. Medians of 10 rounds, with 95% sign-test intervals."]
least_width = 870
least_height = 278
easy_height = 394

names_count = 12
array names[names_count] = [ \
    "bitslice_simd", \
    "threads", \
    "tiled", \
    "active_tiles", \
    "padded", \
    "bitslice64", \
    "row_buffer", \
    "lut512", \
    "lut65536", \
    "marker", \
    "two_bit", \
    "copy"]
name_room = 99
column_titles_count = 3
array column_titles[column_titles_count] = ["speedup", "95% interval", "time per cell update"]
column_ends_count = 3
array column_ends[column_ends_count] = [73, 183, 331]
figures_count = 36
array figures[figures_count] = [ \
    "88.8×", \
    "44.8×", \
    "43.9×", \
    "38.4×", \
    "25.8×", \
    "21.0×", \
    "5.60×", \
    "4.57×", \
    "3.19×", \
    "1.00×", \
    "0.758×", \
    "0.597×", \
    "84.9 to 93.6", \
    "43.5 to 53.0", \
    "41.8 to 56.8", \
    "36.7 to 39.2", \
    "24.1 to 32.6", \
    "20.5 to 23.5", \
    "5.52 to 6.14", \
    "4.40 to 5.30", \
    "2.93 to 3.49", \
    "baseline", \
    "0.733 to 0.935", \
    "0.590 to 0.614", \
    "157 ps", \
    "309 ps", \
    "308 ps", \
    "348 ps", \
    "542 ps", \
    "658 ps", \
    "2.43 ns", \
    "3.08 ns", \
    "4.33 ns", \
    "13.5 ns", \
    "18.1 ns", \
    "22.3 ns"]
x_title = "speedup over marker (log scale; higher is faster)"
x_log = 1
x_from = 0.457648207
x_to = 120.586215
x_ticks_count = 8
array x_ticks[x_ticks_count] = [0.5, 1, 2, 5, 10, 20, 50, 100]
x_labels_count = 8
array x_labels[x_labels_count] = ["0.5×", "1×", "2×", "5×", "10×", "20×", "50×", "100×"]
reference = 1
band = 0
form = "dots"

# The page and the look that all charts share. `format` is svg, png or pdf, and `theme` is light or
# dark. With a wanted size of 0 by 0 the chart chooses its own.

set encoding utf8
set datafile separator tab
data = name . '.tsv'

dark = theme eq 'dark'
paper = dark ? '#16181d' : '#ffffff'
ink = dark ? '#ececec' : '#222222'
soft_ink = dark ? '#a8adb5' : '#5f6368'
rule_ink = dark ? '#363a42' : '#e0e0e0'
shade = dark ? '#2a2e36' : '#eceef1'

# The first seven colours are Okabe and Ito's. The others are as far from those and from each other,
# under simulated protanopia, deuteranopia and tritanopia. With the markers, 132 kernels each get a
# look of their own.
array colours[12] = [0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, \
    dark ? 0xEEEEEE : 0x222222, dark ? 0xAA5533 : 0x773311, dark ? 0xAACCAA : 0x99BB66, 0x9988FF, \
    dark ? 0xEECC88 : 0x663366, dark ? 0xBB9955 : 0x445544]
array markers[11] = [7, 5, 9, 13, 11, 6, 4, 8, 12, 10, 2]
colour(style) = colours[(int(style) - 1) % |colours| + 1]
marker(style) = markers[(int(style) - 1) % |markers| + 1]

min(a, b) = a < b ? a : b
max(a, b) = a > b ? a : b

# A chart is laid out on a page of `width` by `height` pixels, between `top` and `bottom`. For a
# wanted size the page is stretched to that shape and then zoomed, so whatever fitted still fits.
margin = 20
top = 16 + 22 * heading_count + 19 * subheading_count + 6
foot = 8 + 15 * caption_count + 10
if (wanted_width > 0) {
    zoom = min(real(wanted_width) / least_width, real(wanted_height) / (top + least_height + foot))
    width = wanted_width / zoom
    height = wanted_height / zoom
} else {
    zoom = format eq 'png' ? 2.0 : 1.0
    width = real(least_width)
    height = real(top + easy_height + foot)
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
    set terminal svg size wide, high font plain fontscale zoom linewidth zoom noenhanced background paper
    dot = zoom
}
if (format eq 'png') {
    set terminal pngcairo size wide, high font plain fontscale 0.75 * zoom linewidth zoom noenhanced background paper
    dot = 1.45 * zoom
}
if (format eq 'pdf') {
    set terminal pdfcairo size wide / 96.0, high / 96.0 font plain fontscale 0.5625 * zoom linewidth 1.5 * zoom noenhanced background paper
    dot = 1.2 * zoom
}
set output name . '.' . format

do for [i = 1 : heading_count] {
    set label heading[i] at screen across(margin), down(3 + 22 * i) font 'Helvetica Bold,17' tc rgb ink
}
do for [i = 1 : subheading_count] {
    set label subheading[i] at screen across(margin), down(6 + 22 * heading_count + 19 * i) tc rgb soft_ink
}
do for [i = 1 : caption_count] {
    set label caption[i] at screen across(margin), down(bottom + 15 * i) font small tc rgb soft_ink
}

# Ticks get their text from labels, because gnuplot would read a tick's own text as a format.
set border 1 linecolor rgb soft_ink
set style line 100 linecolor rgb rule_ink linewidth 1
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
# samples or empty.

left = margin + name_room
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
set yrange [names_count + 0.5 : 0.5]
set grid xtics back linestyle 100

do for [i = 1 : x_ticks_count] {
    set label x_labels[i] at first x_ticks[i], screen down(last + 16) center tc rgb ink
}
set label x_title at screen across((left + right) / 2), down(last + 37) center tc rgb soft_ink
do for [row = 1 : names_count] {
    set label names[row] at screen across(left - 10), first row right tc rgb ink
}
do for [c = 1 : column_titles_count] {
    x = across(right + column_ends[c])
    weight = c == 1 ? bold : plain
    set label column_titles[c] at screen x, down(first - 10) right tc rgb soft_ink
    do for [row = 1 : names_count] {
        set label figures[(c - 1) * names_count + row] at screen x, first row right font weight tc rgb ink
    }
}
if (band > 1) {
    set object rectangle from first 1.0 / band, graph 0 to first band, graph 1 behind fillcolor rgb shade
}
if (reference > 0) {
    set arrow from reference, graph 0 to reference, graph 1 nohead dashtype 2 linecolor rgb soft_ink front
}

# The interval is a line with two caps. They are left out where they would only clutter a marker.
pixels(from, to) = (right - left) * (x_log ? log(to / from) / log(real(x_to) / x_from) : (to - from) / (x_to - x_from))
capped(from, to) = pixels(from, to) > (form eq 'dots' ? 9 : 0)
rows(length) = min(length / row_height, 0.34)
cap = rows(5)
interval = "data index 0 using 4:1:($5 - $4):(0) with vectors nohead linewidth 1.3 linecolor rgb ink, \
    for [c = 4 : 5] data index 0 using c:($1 - cap):(0):(capped($4, $5) ? 2 * cap : 0) \
    with vectors nohead linewidth 1.3 linecolor rgb ink"

# Inside a bar the line has a halo, so that it shows on a bar of its own colour.
if (form eq 'bars') {
    plot data index 0 using 3:1:(0):3:($1 - rows(12)):($1 + rows(12)):(colour($2)) \
        with boxxyerror linecolor rgb variable, \
        data index 0 using 4:1:($3 - $4):(0) with vectors nohead linewidth 3.5 linecolor rgb paper, @interval
}
if (form eq 'dots') {
    do for [row = 1 : names_count] {
        set arrow from graph 0, first row to graph 1, first row nohead linestyle 100 back
    }
    plot @interval, data index 0 using 3:1:(marker($2)):(colour($2)) \
        with points pointtype variable pointsize 1.1 * dot linewidth 1.6 linecolor rgb variable
}
if (form eq 'samples') {
    plot data index 1 using 3:($1 + ($4 - 0.5) * 2 * rows(10)):(colour($2)) \
        with points pointtype 7 pointsize 0.45 * dot linecolor rgb variable, @interval
}
if (form eq 'empty') {
    plot '+' using (x_from):(0) with dots
}

