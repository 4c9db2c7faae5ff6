\echo Use "CREATE EXTENSION aim" to load this file. \quit
