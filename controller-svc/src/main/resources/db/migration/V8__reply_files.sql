-- For a provider's reply, the caller whose operation it came from. An uploaded file has none, and cannot be read back.
alter table files add column reader text;
