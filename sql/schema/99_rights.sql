-- PostgreSQL lets everyone run a new function.
REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA compdb FROM PUBLIC;
