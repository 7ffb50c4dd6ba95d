/* DUALCARRY marks a function for the dualcarry GCC plugin, and NO_DUALCARRY keeps the plugin away
 * from one. Put either in front of the definition or of a prototype. Without the plugin, and under
 * other compilers, they expand to nothing.
 *
 * The plugin is under the GNU GPL; this header is not. You may use, copy, change and distribute
 * it under any terms, with or without this notice. It comes with no warranty.
 */

#ifndef DUALCARRY_H
#define DUALCARRY_H

/* Two tests, because a preprocessor without __has_attribute cannot parse the second. */
#ifdef __has_attribute
#if __has_attribute(__dualcarry__)
#define DUALCARRY __attribute__((__dualcarry__))
#define NO_DUALCARRY __attribute__((__no_dualcarry__))
#endif
#endif

#ifndef DUALCARRY
#define DUALCARRY
#define NO_DUALCARRY
#endif

#endif
