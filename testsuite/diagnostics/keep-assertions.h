/* Some libraries insist on their assertions. */
#undef NDEBUG
