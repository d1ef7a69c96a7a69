# A boardbench chart. Redraw it in this folder with: gnuplot generals-levels.gp

name = "generals-levels"
format = "svg"
theme = "light"
wanted_width = 0
wanted_height = 0
heading_count = 1
array heading[heading_count] = ["generals: kernels by optimisation level"]
subheading_count = 1
array subheading[subheading_count] = ["palace"]
caption_count = 1
array caption[caption_count] = ["AMD EPYC, gcc 12.2.0. Dataset: palace. Medians of 10 rounds, with 95% sign-test intervals."]
least_width = 808
least_height = 317
easy_height = 422

key_names_count = 5
array key_names[key_names_count] = ["base9", "nibbles", "nested_loops", "bitfield", "legal_mask"]
key_styles_count = 5
array key_styles[key_styles_count] = [1, 5, 4, 2, 3]
panels_count = 1
array panels[panels_count] = ["gcc"]
columns = 1
axis_room = 78
key_room = 122
above = 8
below = 30
x_title = "optimisation level"
x_log = 0
x_from = -0.0555555556
x_to = 1.05555556
x_ticks_count = 2
array x_ticks[x_ticks_count] = [0, 1]
x_labels_count = 2
array x_labels[x_labels_count] = ["O2", "native"]
x_sublabels_count = 0
y_title = "time per enumeration (log scale; lower is faster)"
y_log = 1
y_from = 6.49314511e-09
y_to = 3.52314072e-07
y_ticks_count = 5
array y_ticks[y_ticks_count] = [1e-08, 2e-08, 5e-08, 1e-07, 2e-07]
y_labels_count = 5
array y_labels[y_labels_count] = ["10 ns", "20 ns", "50 ns", "100 ns", "200 ns"]
strips_count = 0
zone_names_count = 0
zone_strips_count = 0
zone_starts_count = 0
zone_ends_count = 0
first_block_count = 2
array first_block[first_block_count] = [0, 5]
block_styles_count = 5
array block_styles[block_styles_count] = [3, 2, 4, 5, 1]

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

# Panels of lines on one scale, with a key. Each line is a block of the data, and style 0 is a limit.
# Strips above a panel name the zones of its x axis.

gap = 28
rows = (panels_count + columns - 1) / columns
left = margin + axis_room
key_left = width - margin - key_room
panel_width = (key_left - left) / columns - gap
panel_height = (bottom - 24 - top) / rows - above - below
if (x_log) { set logscale x }
if (y_log) { set logscale y }
set xrange [x_from : x_to]
set yrange [y_from : y_to]
set grid ytics back linestyle 100

set label y_title at screen across(margin + 6), down((top + bottom) / 2.0) center rotate by 90 tc rgb soft_ink
set label x_title at screen across((left + key_left - gap) / 2), down(bottom - 16) center tc rgb soft_ink
do for [k = 1 : key_names_count] {
    y = down(top + above + 19 * k - 9)
    style = key_styles[k]
    set label key_names[k] at screen across(key_left + 32), y tc rgb ink
    if (style == 0) {
        set arrow from screen across(key_left), y to screen across(key_left + 26), y \
            nohead dashtype 2 linewidth 1.5 linecolor rgb soft_ink
    } else {
        set arrow from screen across(key_left), y to screen across(key_left + 26), y \
            nohead linewidth 1.5 linecolor rgb colour(style)
        set label '' at screen across(key_left + 13), y \
            point pointtype marker(style) pointsize 0.8 * dot linewidth 1.5 linecolor rgb colour(style)
    }
}
strip_top(y, strip) = y - 19 * (strips_count - strip + 1) - 4
do for [s = 1 : strips_count] {
    set label strips[s] at screen across(key_left), down(strip_top(top + above, s) + 8) font small tc rgb soft_ink
}

line_style(block) = max(block_styles[block + 1], 1)
is_limit(block) = block_styles[block + 1] == 0

set multiplot
do for [panel = 1 : panels_count] {
    x = left + (panel - 1) % columns * (panel_width + gap)
    y = top + above + (panel - 1) / columns * (above + panel_height + below)
    set lmargin at screen across(x)
    set rmargin at screen across(x + panel_width)
    set tmargin at screen down(y)
    set bmargin at screen down(y + panel_height)
    if (panels_count > 1) {
        set label panels[panel] at screen across(x), down(y - above + 11) font bold tc rgb ink
    }
    do for [i = 1 : x_ticks_count] {
        set label x_labels[i] at first x_ticks[i], screen down(y + panel_height + 16) center tc rgb ink
    }
    do for [i = 1 : x_sublabels_count] {
        set label x_sublabels[i] at first x_ticks[i], screen down(y + panel_height + 31) center font small tc rgb soft_ink
    }
    do for [i = 1 : (panel - 1) % columns == 0 ? y_ticks_count : 0] {
        set label y_labels[i] at screen across(x - 8), first y_ticks[i] right tc rgb ink
    }
    do for [z = 1 : zone_names_count] {
        from = x + zone_starts[z] * panel_width
        to = x + zone_ends[z] * panel_width
        level = strip_top(y, zone_strips[z])
        set object rectangle from screen across(from + 1), down(level) to screen across(to - 1), down(level + 16) \
            fillcolor rgb shade noclip behind
        set label zone_names[z] at screen across((from + to) / 2), down(level + 8) center font small tc rgb ink
        if (strips_count <= 2 && zone_ends[z] < 0.999) {
            set arrow from screen across(to), down(y) to screen across(to), down(y + panel_height) \
                nohead linestyle 100 back
        }
    }

    first = first_block[panel]
    last = first_block[panel + 1] - 1
    plot for [b = first : last] data index b using 1:2 with lines dashtype 1 + is_limit(b) linewidth 1.5 \
            linecolor rgb (is_limit(b) ? soft_ink : sprintf('#%06x', colour(line_style(b)))), \
        for [b = first : last] data index b using 1:3:(0):($4 - $3) with vectors nohead \
            linecolor rgb colour(line_style(b)), \
        for [b = first : last] data index b using 1:2 with points pointtype (is_limit(b) ? -1 : marker(line_style(b))) \
            pointsize 0.8 * dot linewidth 1.5 linecolor rgb colour(line_style(b))

    unset label
    unset arrow
    unset object
}
unset multiplot

