"""The observer of datasets: tables and folders of images."""
