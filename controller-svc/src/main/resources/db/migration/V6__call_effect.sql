-- Whether the verdict on a call said that it writes. For a row without one, the method decides.
alter table calls add column writes boolean;
