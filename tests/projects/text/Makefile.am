lib_LTLIBRARIES = libtext.la
libtext_la_SOURCES = scan.c hash.c
bin_PROGRAMS = tool
tool_SOURCES = tool.c throw.cc
tool_LDADD = libtext.la
