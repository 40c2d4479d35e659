-- A replica of version 0.1 that is still running finds none of its tables, and so can change nothing.
drop table scheduled_tasks;
drop index jobs_by_owner, jobs_by_age, jobs_by_status, jobs_by_end, jobs_by_attempt;
alter table jobs drop constraint jobs_idempotency;

alter table jobs rename to released_jobs;
alter table incoming_folders rename to released_incoming_folders;
alter table installation rename to released_installation;
