-- Version 3, the class ReleasedJobs, has copied their rows.
drop table released_jobs, released_incoming_folders, released_installation;
