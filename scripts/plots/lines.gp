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
