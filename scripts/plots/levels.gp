# The axes for time per item by optimisation level; panels.gp draws. Needs: level_count, item.

columns = min(|panels|, 2)
panel_width = max(level_count * 55, 280)
panel_height = 300
y_title = 'time per ' . item
y_hint = 'lower is faster'
y_unit = 's'
x_title = 'optimisation level'
label_x_from_data = 1
set xrange [-0.4 : level_count - 0.6]
