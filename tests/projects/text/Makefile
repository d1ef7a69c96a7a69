# make [LIBRARY=out/lib/libtext.a] [out/bin/benchmarks]
LIBRARY = out/lib/libtext.so
CFLAGS = -O2 -Werror
CXXFLAGS = $(CFLAGS)
LINK = mkdir -p $(@D) && $(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@
LDLIBS = -Lout/lib -ltext -Wl,-rpath,'$$ORIGIN/../lib'

out/bin/tool: tool.o throw.o $(LIBRARY)
	$(LINK) tool.o throw.o $(LDLIBS)

out/bin/benchmarks: benchmarks.o $(LIBRARY)
	$(LINK) benchmarks.o $(LDLIBS) -lbenchmark -pthread

out/lib/libtext.so: scan.c hash.c
	mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) -shared -fPIC -o $@ $^

out/lib/libtext.a: scan.o hash.o
	mkdir -p $(@D) && $(AR) rc $@ $^
