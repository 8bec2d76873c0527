language: Welsh
input: Hello
