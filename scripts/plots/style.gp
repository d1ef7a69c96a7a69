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
