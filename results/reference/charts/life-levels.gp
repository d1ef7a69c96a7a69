# A boardbench chart. Redraw it in this folder with: gnuplot life-levels.gp

heading = 'life: kernels by optimisation level'
subheading = 'soup, size=1024, density=0.5, generations=1'
caption = 'AMD EPYC, gcc 12.2.0. Medians of 15 rounds, with 95% sign-test intervals.'
array levels[3]
levels[1] = 'O0'
levels[2] = 'O2'
levels[3] = 'native'
array panels[1]
panels[1] = 'gcc'
array kernels[5]
kernels[1] = 'bitslice_simd'
kernels[2] = 'copy'
kernels[3] = 'lut512'
kernels[4] = 'marker'
kernels[5] = 'two_bit'
styles = '1 2 3 4 5'
item = 'cell update'
least = 1.24342e-11
most = 7.31443e-08
data = 'life-levels.tsv'
picture = 'life-levels.svg'

# The look that all charts share. Needs: heading, subheading, caption, picture.

set encoding utf8
set datafile separator tab

ink = '#222222'
soft_ink = '#666666'
rule_ink = '#dddddd'

# Okabe and Ito's colours, which colour-blind readers can tell apart. Seven colours and six
# markers give 42 kernels a look of their own.
array colours[7] = [0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x333333]
array markers[6] = [7, 5, 9, 13, 11, 15]
colour(style) = colours[(int(style) - 1) % |colours| + 1]
marker(style) = markers[(int(style) - 1) % |markers| + 1]

min(a, b) = a < b ? a : b
max(a, b) = a > b ? a : b

# Sizes are in pixels. `eval open_page` starts a picture of `width` by `height`, or wider if
# its texts need that.
across(pixels) = pixels / real(width)
down(pixels) = 1 - pixels / real(height)
letter = 7.5
margin = 20
text_width = max(max(strlen(heading) * 10.5, strlen(subheading) * 7), strlen(caption) * 6)
open_page = "width = int(max(width, text_width + 2 * margin)); \
set terminal svg size width, height font 'Helvetica,13' noenhanced background '#ffffff'; \
set output picture; \
set label 1 heading at screen across(margin), down(24) font 'Helvetica Bold,17' tc rgb ink; \
set label 2 subheading at screen across(margin), down(47) tc rgb soft_ink; \
set label 3 caption at screen across(margin), down(height - 15) font ',11' tc rgb soft_ink"

set border 1 linecolor rgb soft_ink
set tics nomirror out scale 0.5, 0 textcolor rgb ink
set xtics offset 0, 0.4
set style line 100 linecolor rgb rule_ink linewidth 1
unset key

# The axes for time per item by optimisation level; panels.gp draws. Needs: levels, item.

columns = min(|panels|, 2)
panel_width = max(|levels| * 55, 280)
panel_height = 300
y_title = 'time per ' . item
y_hint = 'lower is faster'
y_unit = 's'
x_title = 'optimisation level'
set xrange [-0.4 : |levels| - 0.6]
set xtics ()
do for [i = 1 : |levels|] { set xtics add (levels[i] i - 1) }

# Panels of lines on one y scale, a line per kernel. Needs: data, panels, kernels, styles, least,
# most, and the sizes and titles that levels.gp or sweep.gp sets.

rows = (|panels| + columns - 1) / columns
longest = 0
do for [k = 1 : |kernels|] { longest = max(longest, strlen(kernels[k])) }
left = 100
top = 92
gap_x = 24
gap_y = 62
key_left = left + columns * (panel_width + gap_x)
panels_bottom = top + rows * (panel_height + gap_y) - gap_y
width = key_left + 44 + longest * letter + margin
height = max(panels_bottom + 84, top + |kernels| * 22 + 44)
eval open_page

# The y axis starts at zero if the range is narrow. Otherwise it is a log axis, with tics at 1, 2
# and 5 if they fit. Tics are kept as words, each with the decimal point that gnuplot 5.4 needs.
log_y = most / least > 10
if (log_y) {
    set logscale y
    set yrange [least / 1.3 : most * 1.3]
    digits = most / least > 300 ? '1' : '1 2 5'
    ys = ''
    do for [power = floor(log10(least)) - 1 : ceil(log10(most))] {
        do for [digit in digits] { ys = ys . sprintf(' %s.0e%d', digit, power) }
    }
} else {
    set yrange [0 : most * 1.08]
    decade = 10.0**floor(log10(most))
    step = decade * (most > 5 * decade ? 2 : most > 2.5 * decade ? 1 : 0.5)
    ys = ''
    do for [i = 0 : 6] { ys = ys . sprintf(' %e', i * step) }
}
array prefixes[11] = ['f', 'p', 'n', 'µ', 'm', '', 'k', 'M', 'G', 'T', 'P']
thousands(y) = max(-5, min(5, floor(log10(y * 1.001) / 3)))
spell(y) = y == 0 ? '0' : sprintf('%g %s%s', y / 1000.0**thousands(y), prefixes[thousands(y) + 6], y_unit)
set grid ytics back linestyle 100
set errorbars 0.6

set label 4 y_title . ' (' . (log_y ? 'log scale; ' : '') . y_hint . ')' \
    at screen across(margin + 6), down((top + panels_bottom) / 2.0) center rotate by 90 tc rgb soft_ink
set label 5 x_title \
    at screen across((left + key_left - gap_x) / 2.0), down(panels_bottom + 44) center tc rgb soft_ink
style(k) = int(word(styles, k))
do for [k = 1 : |kernels|] {
    set label 10 + k kernels[k] at screen across(key_left + 14), down(top + 22 * k - 12) tc rgb ink \
        point pointtype marker(style(k)) pointsize 0.9 linecolor rgb colour(style(k)) offset 1, -0.25
}

set multiplot
do for [panel = 0 : |panels| - 1] {
    x = left + panel % columns * (panel_width + gap_x)
    y = top + panel / columns * (panel_height + gap_y)
    set lmargin at screen across(x)
    set rmargin at screen across(x + panel_width)
    set tmargin at screen down(y)
    set bmargin at screen down(y + panel_height)
    set label 6 panels[panel + 1] at screen across(x), down(y - 12) font 'Helvetica Bold' tc rgb ink
    set ytics () scale 0
    do for [tic in ys] {
        text = panel % columns == 0 ? spell(real(tic)) : ''
        set ytics add (text real(tic))
    }

    plot for [k = 1 : |kernels|] data index panel \
        using 2:(column(3 * k)):(column(3 * k + 1)):(column(3 * k + 2)) with yerrorlines \
        pointtype marker(style(k)) pointsize 0.7 linewidth 1.5 linecolor rgb colour(style(k))

    unset label
}
unset multiplot

