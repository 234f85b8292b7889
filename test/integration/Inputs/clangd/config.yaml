# Indexing the standard library would take most of each test's time.
Index: {StandardLibrary: false}
