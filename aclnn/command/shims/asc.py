from aclnn.host.asc_alias import become

become(__name__)
