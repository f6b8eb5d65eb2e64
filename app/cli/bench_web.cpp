// The browser build's command line runs in Node.js, which has no WebGL.
#include "cli/commands.hpp"

namespace vecscope {

int runBench(const BenchOptions&) { throw WrongCall("bench needs OpenGL, which only the native build has"); }

} // namespace vecscope
