module greeter {
    exports greet.api;

    provides greet.api.Greeter with greet.impl.Hello;
}
