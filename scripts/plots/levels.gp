# The axes for cost per item by optimisation level; panels.gp draws. Needs: levels, item, timed.

columns = min(|panels|, 2)
panel_width = max(|levels| * 55, 280)
panel_height = 300
y_title = (timed ? 'time per ' : 'instructions per ') . item
y_hint = 'lower is faster'
y_unit = timed ? 's' : ''
x_title = 'optimisation level'
set xrange [-0.4 : |levels| - 0.6]
set xtics ()
do for [i = 1 : |levels|] { set xtics add (levels[i] i - 1) }
