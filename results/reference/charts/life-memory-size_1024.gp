# A boardbench chart. Redraw it in this folder with: gnuplot life-memory-size_1024.gp

name = "life-memory-size_1024"
format = "svg"
theme = "light"
wanted_width = 0
wanted_height = 0
heading_count = 1
array heading[heading_count] = ["life: time against extra memory"]
subheading_count = 1
array subheading[subheading_count] = ["soup size=1024 density=0.5 generations=8, in gcc-native"]
caption_count = 2
array caption[caption_count] = [ \
    "AMD EPYC, gcc 12.2.0. Dataset: soup size=1024 density=0.5 generations=8. Medians of 10 rounds, with 95% sign-test", \
    "intervals."]
least_width = 723
least_height = 360
easy_height = 400

names_count = 12
array names[names_count] = [ \
    "bitslice_simd", \
    "tiled", \
    "threads", \
    "active_tiles", \
    "bitslice64", \
    "padded", \
    "lut65536", \
    "row_buffer", \
    "lut512", \
    "marker", \
    "two_bit", \
    "copy"]
name_heights_count = 12
array name_heights[name_heights_count] = [ \
    0.0892473768, \
    0.145914044, \
    0.20258071, \
    0.259247377, \
    0.358363802, \
    0.415030468, \
    0.614437603, \
    0.695480704, \
    0.752147371, \
    0.886666667, \
    0.943333333, \
    1]
zero_place = 1
axis_room = 78
name_room = 145
x_title = "extra memory (log scale)"
x_log = 1
x_from = 0.353553391
x_to = 94906265.6
x_ticks_count = 6
array x_ticks[x_ticks_count] = [1, 32, 1024, 32768, 1048576, 33554432]
x_labels_count = 6
array x_labels[x_labels_count] = ["none", "32 B", "1 KiB", "32 KiB", "1 MiB", "32 MiB"]
y_title = "time per cell update (log scale; lower is faster)"
y_log = 1
y_from = 4.22950333e-12
y_to = 3.21085085e-08
y_ticks_count = 4
array y_ticks[y_ticks_count] = [1e-11, 1e-10, 1e-09, 1e-08]
y_labels_count = 4
array y_labels[y_labels_count] = ["10 ps", "100 ps", "1 ns", "10 ns"]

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

# A point per case, with a thin line to its name. No memory at all is drawn at `zero_place`.

left = margin + axis_room
right = width - margin - name_room
first = top + 8
last = bottom - 52
set lmargin at screen across(left)
set rmargin at screen across(right)
set tmargin at screen down(first)
set bmargin at screen down(last)
set border 3 linecolor rgb soft_ink
set grid xtics back linestyle 100
set ytics out scale 0.4, 0

set label x_title at screen across((left + right) / 2), down(last + 37) center tc rgb soft_ink
set label y_title at screen across(margin + 6), down((top + bottom) / 2.0) center rotate by 90 tc rgb soft_ink
do for [i = 1 : x_ticks_count] {
    set label x_labels[i] at first x_ticks[i], screen down(last + 16) center tc rgb ink
}
do for [i = 1 : y_ticks_count] {
    set label y_labels[i] at screen across(left - 8), first y_ticks[i] right tc rgb ink
}

place(bytes) = bytes > 0 ? bytes : zero_place
array places[names_count]
array costs[names_count]
array styles[names_count]
stats data using (i = int($0) + 1, places[i] = place($1), costs[i] = $2, styles[i] = $5) nooutput
set logscale x
if (y_log) { set logscale y }
set xrange [x_from : x_to]
set yrange [y_from : y_to]
do for [i = 1 : names_count] {
    y = down(last - name_heights[i] * (last - first))
    set arrow from places[i], costs[i] to graph 1, first costs[i] nohead back linewidth 0.5 linecolor rgb colour(styles[i])
    set arrow from graph 1, first costs[i] to screen across(right + 34), y nohead back linewidth 0.5 linecolor rgb colour(styles[i])
    set label '' at screen across(right + 43), y \
        point pointtype marker(styles[i]) pointsize 0.8 * dot linewidth 1.5 linecolor rgb colour(styles[i])
    set label names[i] at screen across(right + 54), y tc rgb ink
}

plot data using (place($1)):3:(0):($4 - $3):(colour($5)) with vectors nohead linewidth 1.3 linecolor rgb variable, \
    data using (place($1)):2:(marker($5)):(colour($5)) \
        with points pointtype variable pointsize 1.1 * dot linewidth 1.6 linecolor rgb variable

