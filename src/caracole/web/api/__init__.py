"""The jobs of the API, a module for each view, and the `routes` that lead to them.

A job takes its `ask` and a `Watch`, calls the library, and returns a form or a file. It runs in a worker process, and
gives the same answer whenever it is asked the same. Its annotations and docstring make its entry on the API's page.
"""
