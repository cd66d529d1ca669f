"""The connection, transactions, the job queue's table and the migrations. Each feature has its own SQL.

A function that is not `async` only queues its statement, which runs with the next one that is awaited.
"""
