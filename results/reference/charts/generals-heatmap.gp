# A boardbench chart. Redraw it in this folder with: gnuplot generals-heatmap.gp

name = "generals-heatmap"
format = "svg"
theme = "light"
wanted_width = 0
wanted_height = 0
heading_count = 1
array heading[heading_count] = ["generals: every kernel in every build"]
subheading_count = 1
array subheading[subheading_count] = ["palace"]
caption_count = 2
array caption[caption_count] = [ \
    "AMD EPYC, gcc 12.2.0. Dataset: palace. Medians of 10 rounds, shown without their intervals. Each kernel's best build is", \
    "in bold."]
least_width = 720
least_height = 194
easy_height = 284

names_count = 5
array names[names_count] = ["legal_mask", "bitfield", "nested_loops", "nibbles", "base9"]
compilers_count = 2
array compilers[compilers_count] = ["gcc", "gcc"]
levels_count = 2
array levels[levels_count] = ["O2", "native"]
cells_count = 10
array cells[cells_count] = [ \
    "94.4 ns", \
    "9.21 ns", \
    "180 ns", \
    "39.8 ns", \
    "177 ns", \
    "40.6 ns", \
    "247 ns", \
    "273 ns", \
    "253 ns", \
    "274 ns"]
name_room = 98
x_title = "time per enumeration (log scale; brighter is faster)"
x_log = 1
x_from = 7.76983823e-09
x_to = 3.2526176e-07
x_ticks_count = 5
array x_ticks[x_ticks_count] = [1e-08, 2e-08, 5e-08, 1e-07, 2e-07]
x_labels_count = 5
array x_labels[x_labels_count] = ["10 ns", "20 ns", "50 ns", "100 ns", "200 ns"]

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

# A cell for each kernel and build, coloured by its cost, above the scale of those colours.

left = margin + name_room
right = width - margin
first = top + 38
last = bottom - 66
set lmargin at screen across(left)
set rmargin at screen across(right)
set tmargin at screen down(first)
set bmargin at screen down(last)
unset tics
unset border
unset colorbox
set xrange [0.5 : levels_count + 0.5]
set yrange [names_count + 0.5 : 0.5]

# Five stops of the viridis scale, by van der Walt and Smith, whose brightness falls evenly.
set palette defined (0 '#fde725', 1 '#5ec962', 2 '#21918c', 3 '#3b528b', 4 '#440154')
set cbrange [0 : 1]
share(cost) = x_log ? log(cost / real(x_from)) / log(real(x_to) / x_from) : cost / real(x_to)

do for [row = 1 : names_count] {
    set label names[row] at screen across(left - 10), first row right tc rgb ink
}
do for [c = 1 : levels_count] {
    set label compilers[c] at first c, screen down(first - 27) center font small tc rgb soft_ink
    set label levels[c] at first c, screen down(first - 11) center tc rgb ink
}

middle = (left + right) / 2
along(part) = across(middle - 230 + 460 * part)
do for [i = 0 : 63] {
    set object rectangle from screen along(i / 64.0), down(last + 14) to screen along(min((i + 1.3) / 64, 1)), down(last + 24) \
        fillcolor palette frac (i + 0.5) / 64 noclip
}
do for [i = 1 : x_ticks_count] {
    set label x_labels[i] at screen along(share(x_ticks[i])), down(last + 35) center font small tc rgb ink
}
set label x_title at screen across(middle), down(last + 54) center tc rgb soft_ink

# A gap of a pixel lies around each cell.
half_x = 0.5 - levels_count / (right - left)
half_y = 0.5 - names_count / (last - first)
text_ink(cost) = share(cost) < 0.5 ? 0x000000 : 0xFFFFFF
array columns[cells_count]
array rows[cells_count]
array costs[cells_count]
array bests[cells_count]
stats [*:*] [*:*] data using (i = int($0) + 1, columns[i] = $1, rows[i] = $2, costs[i] = $3, bests[i] = $6) nooutput
do for [i = 1 : cells_count] {
    weight = bests[i] > 0 ? 'Helvetica Bold,12' : 'Helvetica,12'
    set label cells[i] at columns[i], rows[i] center front font weight tc rgb text_ink(costs[i])
}
plot data using 1:2:(half_x):(half_y):(share($3)) with boxxyerror linecolor palette

