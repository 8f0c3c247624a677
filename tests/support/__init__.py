"""What the tests share: real servers, a client and a browser."""
