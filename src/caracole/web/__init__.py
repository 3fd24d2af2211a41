"""The classroom page and its JSON API.

    request --guard--> app --sharing--> pool --process--> worker --> a job in `api` --> the library

The server's own process only passes messages. Every answer is worked out in a worker process, so no job can hold up
the others, and any job can be stopped. `pages` fills the `templates` with `words`; the scripts are in `static`.
"""
