project('text', 'c', 'cpp', default_options: ['buildtype=release'])

# A library that is not installed is a thin archive.
text = static_library('text', 'scan.c', 'hash.c')
executable('tool', 'tool.c', 'throw.cc', link_with: text, install: true)
