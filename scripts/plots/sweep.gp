# The axes for throughput against a swept setting; panels.gp draws.
# Needs: setting, stops, stop_labels, item, timed.

columns = |panels| == 4 ? 2 : min(|panels|, 3)
panel_width = |panels| == 1 ? 520 : 280
panel_height = |panels| > 3 ? 190 : 300
y_title = item . (timed ? 's per second' : 's per instruction')
y_hint = 'higher is faster'
y_unit = ''

stop(i) = real(word(stops, i))
first = stop(1)
last = stop(words(stops))
log_x = first > 0 && last >= 16 * first
along(x) = log_x ? log(x / first) / log(last / first) : (x - first) / (last - first)
if (log_x) {
    set logscale x
    set xrange [first / (last / first)**0.07 : last * (last / first)**0.07]
} else {
    set xrange [first - 0.07 * (last - first) : last + 0.07 * (last - first)]
}
x_title = log_x ? setting . ' (log scale)' : setting

# A tic at every stop, and a label at those that have room for one.
set xtics ()
taken = -1e9
do for [i = 1 : words(stops)] {
    centre = along(stop(i)) * panel_width / 1.14
    half = strlen(stop_labels[i]) * letter / 2 + 3
    fits = centre - half >= taken
    taken = fits ? centre + half : taken
    text = fits ? stop_labels[i] : ''
    set xtics add (text stop(i))
}
