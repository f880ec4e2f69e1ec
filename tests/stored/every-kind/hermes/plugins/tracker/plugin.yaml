name: tracker
version: '1.0'
