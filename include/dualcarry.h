/* DUALCARRY marks a function for the dualcarry GCC plugin. Put it in front of the definition or
 * of a prototype. Without the plugin, and under other compilers, it expands to nothing.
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
#endif
#endif

#ifndef DUALCARRY
#define DUALCARRY
#endif

#endif
