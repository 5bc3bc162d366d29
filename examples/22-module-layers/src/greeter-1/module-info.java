module greeter {
    exports greet.api;
}
