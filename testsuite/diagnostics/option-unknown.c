/* An unknown option is an error, which lists the valid ones. */
/* { dg-do compile } */
/* { dg-additional-options "-fplugin-arg-dualcarry-reprot" } */

/* { dg-error "unknown option .*reprot.*: auto, .*report, .*dump=DIR" "" { target *-*-* } 0 } */
