# Speedups with their intervals, a row per case: bars from zero, or dots on a log axis when the
# range is wide. Needs: data, longest_name, baseline, item, timed.

stats data using 4 name 'low' nooutput
stats data using 5 name 'high' nooutput
rows = low_records
least = min(low_min, 1)
most = max(high_max, 1)
wide = most / least > 20

row_height = rows > 15 ? 20 : 34
name_room = margin + 10 + longest_name * letter
time_title = (timed ? 'per ' : 'instructions per ') . item
time_room = margin + 20 + max(strlen(time_title), 8) * letter
width = name_room + 480 + 70 + time_room
height = 86 + rows * row_height + 84
eval open_page

set lmargin at screen across(name_room)
set rmargin at screen across(width - time_room - 70)
set tmargin at screen down(86)
set bmargin at screen down(height - 84)

set yrange [rows - 0.5 : -0.5]
set ytics scale 0
set format x '%g×'
set grid xtics back linestyle 100
if (wide) {
    set logscale x
    set xrange [least / 1.5 : most * 1.5]
    set xlabel 'speedup over ' . baseline . ' (log scale; higher is faster)' offset 0, 0.9 tc rgb soft_ink
} else {
    set xrange [0 : most * 1.04]
    set xlabel 'speedup over ' . baseline . ' (higher is faster)' offset 0, 0.9 tc rgb soft_ink
}
set arrow from 1, graph 0 to 1, graph 1 nohead dashtype 2 linecolor rgb soft_ink front

# The figures stand in two columns to the right, where nothing can cover them.
set label 'speedup' at screen across(width - time_room), down(76) right tc rgb soft_ink
set label time_title at screen across(width - margin), down(76) right tc rgb soft_ink
do for [row = 0 : rows - 1] {
    stats [*:*] [*:*] data every ::row::row using (speedup = strcol(6), time = strcol(7), 1) nooutput
    set label speedup at screen across(width - time_room), first row right font 'Helvetica Bold' tc rgb ink
    set label time at screen across(width - margin), first row right tc rgb ink
}

set style fill solid noborder
set errorbars 1.2
if (wide) {
    plot data using (least / 1.5):0:($3 - least / 1.5):(0):ytic(1) with vectors nohead linestyle 100, \
        data using 3:0:(colour($2)) with points pointtype 7 pointsize 1.3 linecolor rgb variable, \
        data using 3:0:4:5 with xerrorbars pointtype -1 linewidth 1.2 linecolor rgb ink
} else {
    plot data using 3:0:(0):3:($0 - 0.3):($0 + 0.3):(colour($2)):ytic(1) \
            with boxxyerror linecolor rgb variable, \
        data using 3:0:4:5 with xerrorbars pointtype -1 linewidth 1.2 linecolor rgb ink
}
