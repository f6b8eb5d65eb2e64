// The browser build's command line runs in Node.js, which has no window.
#include "cli/commands.hpp"

namespace vecscope {

int runWindow(const WindowCommand&) { throw WrongCall("this build's window is the page vecscope.html"); }

} // namespace vecscope
