// The outline of games, what is published, and the preview of the site.
export {};
