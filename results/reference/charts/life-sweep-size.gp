# A chart by boardbench plot, e0cfac0cd15b5524.
# Redraw it in this folder with: gnuplot life-sweep-size.gp

name = "life-sweep-size"
if (!exists('format')) format = "svg"
theme = "light"
wanted_width = 0
wanted_height = 0
heading_count = 1
array heading[heading_count] = ["life: throughput against size"]
subheading_count = 1
array subheading[subheading_count] = ["soup density=0.5 generations=8, in gcc-native"]
caption_count = 3
array caption[caption_count] = [ \
    "AMD EPYC, gcc 12.2.0. Medians of 10 rounds, with 95% intervals. The strips show which cache holds one input, in the layout of the kernels", \
    "beside them (active_tiles, bitslice64, bitslice_simd, lut65536, threads, tiled; copy, int_simd, lut512, lut512_alloc, marker, row_buffer,", \
    "two_bit)."]
legend_count = 2
array legend[legend_count] = ["95% interval", "other work took the core"]
legend_marks_count = 2
array legend_marks[legend_marks_count] = [0, 5]
legend_lefts_count = 2
array legend_lefts[legend_lefts_count] = [0, 119]
legend_rows_count = 2
array legend_rows[legend_rows_count] = [1, 1]
least_width = 818
narrow = 0
least_height = 374
usual_height = 479

key_names_count = 15
array key_names[key_names_count] = [ \
    "one core's limit", \
    "threads", \
    "tiled", \
    "bitslice_simd", \
    "active_tiles", \
    "bitslice64", \
    "padded", \
    "int_simd", \
    "lut65536", \
    "row_buffer", \
    "lut512", \
    "lut512_alloc", \
    "marker", \
    "two_bit", \
    "copy"]
key_styles_count = 15
array key_styles[key_styles_count] = [0, 12, 13, 3, 1, 2, 10, 5, 8, 11, 6, 7, 9, 14, 4]
flag_texts_count = 0
flag_places_count = 0
flag_lanes_count = 0
flag_sides_count = 0
panels_count = 1
array panels[panels_count] = ["gcc-native"]
columns = 1
joined = 1
stepped = 0
band = 0
bars = 0
axis_width = 74
key_columns = 2
key_below = 0
key_width = 136
above = 65
below = 30
x_title = "size (log scale)"
x_mark = 0
x_log = 1
x_from = 10.88632
x_to = 24080.1299
x_ticks_count = 6
array x_ticks[x_ticks_count] = [16, 64, 256, 1024, 4096, 16384]
x_labels_count = 6
array x_labels[x_labels_count] = ["16", "64", "256", "1024", "4096", "16384"]
x_sublabels_count = 0
y_title = "cell updates per second (log scale; higher is faster)"
y_mark = 0
y_log = 1
y_from = 22225446.8
y_to = 1.26395256e+12
y_ticks_count = 5
array y_ticks[y_ticks_count] = [100000000, 1e+09, 1e+10, 1e+11, 1e+12]
y_labels_count = 5
array y_labels[y_labels_count] = ["100 M", "1 G", "10 G", "100 G", "1 T"]
strips_count = 3
array strips[strips_count] = ["active_tiles and 5 more", "copy and 6 more", "padded"]
zone_names_count = 12
array zone_names[zone_names_count] = [ \
    "L1, 48 KiB", \
    "L2, 1 MiB", \
    "L3, 32 MiB", \
    "", \
    "L1, 48 KiB", \
    "L2, 1 MiB", \
    "L3, 32 MiB", \
    "RAM", \
    "L1, 48 KiB", \
    "L2, 1 MiB", \
    "L3, 32 MiB", \
    "RAM"]
zone_strips_count = 12
array zone_strips[zone_strips_count] = [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3]
zone_starts_count = 12
array zone_starts[zone_starts_count] = [ \
    0, \
    0.488553319, \
    0.711103776, \
    0.947920378, \
    0, \
    0.299648965, \
    0.499669731, \
    0.724944055, \
    0, \
    0.389713881, \
    0.589738999, \
    0.814948178]
zone_ends_count = 12
array zone_ends[zone_ends_count] = [ \
    0.488553319, \
    0.711103776, \
    0.947920378, \
    1, \
    0.299648965, \
    0.499669731, \
    0.724944055, \
    1, \
    0.389713881, \
    0.589738999, \
    0.814948178, \
    1]
first_block_count = 2
array first_block[first_block_count] = [0, 15]
block_styles_count = 15
array block_styles[block_styles_count] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 0]
figures_count = 0
figure_width = 0
first_figure_count = 0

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

# Panels of lines, dots or bars on one scale, with a key. Each series is a block of the data, and
# style 0 is a limit.
# Strips above a panel name the zones of its x axis. On a narrow page the key is under the panels.

gap = 28
rows = (panels_count + columns - 1) / columns
left = margin + axis_width
key_left = narrow ? width - margin + gap : width - margin - key_width
bottom = bottom - key_below
panel_width = (key_left - left) / columns - gap
panel_height = (bottom - 24 - top) / rows - above - below
if (x_log) { set logscale x }
if (y_log) { set logscale y }
set xrange [x_from : x_to]
set yrange [y_from : y_to]
set grid ytics back linestyle 100

set label y_title at screen across(margin + 6), down((top + bottom) / 2.0) center rotate by 90 tc rgb muted_colour
set label x_title at screen across((left + key_left - gap) / 2), down(bottom - 16) center tc rgb muted_colour
do for [k = 1 : key_names_count] {
    x = narrow ? margin + (k - 1) % key_columns * (width - 2 * margin) / key_columns : key_left
    y = down(narrow ? bottom + 19 * ((k - 1) / key_columns) + 6 : top + above + 19 * k - 9)
    style = key_styles[k]
    set label key_names[k] at screen across(x + 32), y tc rgb text_colour
    if (style == 0) {
        set arrow from screen across(x), y to screen across(x + 26), y \
            nohead dashtype 2 linewidth 1.5 linecolor rgb muted_colour
    } else {
        if (joined) {
            set arrow from screen across(x), y to screen across(x + 26), y nohead linewidth 1.5 linecolor rgb colour(style)
        }
        set label '' at screen across(x + 13), y \
            point pointtype (bars ? 5 : marker(style)) pointsize (bars ? 1.3 : 0.8) * dot linewidth 1.5 linecolor rgb colour(style)
    }
}
strip_top(y, strip) = y - 19 * (strips_count - strip + 1) - 4
do for [s = 1 : strips_count] {
    set label strips[s] at screen across(key_left), down(strip_top(top + above, s) + 8) font small tc rgb muted_colour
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
        set label panels[panel] at screen across(x), down(y - above + 11) font bold tc rgb text_colour
    }
    do for [i = 1 : x_ticks_count] {
        set label x_labels[i] at first x_ticks[i], screen down(y + panel_height + 16) center tc rgb text_colour
    }
    do for [i = 1 : x_sublabels_count] {
        set label x_sublabels[i] at first x_ticks[i], screen down(y + panel_height + 31) center font small tc rgb muted_colour
    }
    do for [i = 1 : (panel - 1) % columns == 0 ? y_ticks_count : 0] {
        set label y_labels[i] at screen across(x - 8), first y_ticks[i] right tc rgb text_colour
    }
    do for [z = 1 : zone_names_count] {
        from = x + zone_starts[z] * panel_width
        to = x + zone_ends[z] * panel_width
        level = strip_top(y, zone_strips[z])
        set object rectangle from screen across(from + 1), down(level) to screen across(to - 1), down(level + 16) \
            fillcolor rgb shade noclip behind
        set label zone_names[z] at screen across((from + to) / 2), down(level + 8) center font small tc rgb text_colour
        if (strips_count <= 2 && zone_ends[z] < 0.999) {
            set arrow from screen across(to), down(y) to screen across(to), down(y + panel_height) \
                nohead linestyle 100 back
        }
    }

    do for [f = 1 : flag_texts_count] {
        at = x + flag_places[f] * panel_width
        level = y - 15 * flag_lanes[f]
        set arrow from screen across(at), down(y + panel_height) to screen across(at), down(level) \
            nohead dashtype 3 linecolor rgb muted_colour back
        if (flag_sides[f] > 0) {
            set label flag_texts[f] at screen across(at + 4), down(level + 6) left font small tc rgb text_colour
        } else {
            set label flag_texts[f] at screen across(at - 4), down(level + 6) right font small tc rgb text_colour
        }
    }
    if (band > 1) {
        set object rectangle from graph 0, first 1.0 / band to graph 1, first band behind fillcolor rgb shade
    }
    if (y_mark > 0) {
        set arrow from graph 0, first y_mark to graph 1, first y_mark nohead linewidth 1.5 linecolor rgb mark_colour front
        set label mark_text at graph 0.99, first y_mark right offset 0, 0.5 front tc rgb mark_colour
    }

    first = first_block[panel]
    last = first_block[panel + 1] - 1
    # The series of one category stand side by side, so that none hides another.
    step = bars ? min(0.3, 0.84 / (last - first + 1)) : min(0.06, 0.5 / (last - first + 1))
    place(b, at) = joined || is_limit(b) ? at : at + (b - (first + last) / 2.0) * step
    # A figure that is wider than its bar stands upright.
    upright = figure_width > step * panel_width / (x_to - x_from)
    # The ring of an undisturbed point goes off the chart: some viewers refuse one of size 0.
    rings = "for [b = first : last] data index b using (place(b, $1)):($5 > 0 ? $2 : 1e300) \
        with points pointtype 6 pointsize 2 * dot linecolor rgb mark_colour"
    intervals = "for [b = first : last] data index b using (place(b, $1)):3:(0):($4 - $3) with vectors nohead \
        linewidth 1.3 linecolor rgb (bars ? text_colour : sprintf('#%06x', colour(line_style(b))))"
    figure = "for [b = first : last] data index b using (place(b, $1)):4:(figures[first_figure[b + 1] + int($0)]) \
        with labels font small tc rgb text_colour"
    boxes = "for [b = first : last] data index b \
        using 1:2:(place(b, $1) - 0.46 * step):(place(b, $1) + 0.46 * step):(is_limit(b) ? 0.995 * $2 : 0):2 \
        with boxxyerror linecolor rgb (is_limit(b) ? muted_colour : sprintf('#%06x', colour(line_style(b))))"
    if (bars) {
        eval 'plot ' . boxes . ', ' . intervals . ', ' . figure . \
            (upright ? ' left rotate by 90 offset 0, 0.4' : ' center offset 0, 0.6')
    } else {
        eval "plot for [b = first : last] data index b every (joined || is_limit(b) ? 1 : 9999) using 1:2 \
                with " . (stepped ? 'steps' : 'lines') . " dashtype 1 + is_limit(b) linewidth 1.5 \
                linecolor rgb (is_limit(b) ? muted_colour : sprintf('#%06x', colour(line_style(b)))), \
            for [b = first : last] data index b using (place(b, $1)):2 \
                with points pointtype (is_limit(b) ? -1 : marker(line_style(b))) \
                pointsize (stepped ? 0.5 : 0.8) * dot linewidth 1.5 linecolor rgb colour(line_style(b)), " . intervals . ', ' . rings
    }

    unset label
    unset arrow
    unset object
}
unset multiplot
