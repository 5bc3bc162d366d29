package shop;

class Visit {
    final String user;

    Visit(String user) {
        this.user = user;
    }
}
