package loaderlab;

// Java 8 has no layers, so this file takes the place of the one that makes them.
